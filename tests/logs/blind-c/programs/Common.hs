{-# LANGUAGE BangPatterns #-}
-- | These helpers are shared by all the programs.
module Common where

import Control.Concurrent
import Control.Exception
import Control.Monad
import Data.IORef
import Data.List (sort)
import qualified Data.Map.Strict as M
import Debug.Trace (traceEventIO)
import GHC.Clock (getMonotonicTime)
import GHC.Conc (labelThread)
import System.Environment (getArgs)
import System.IO.Unsafe (unsafePerformIO)
import Text.Printf (printf)

-- | The first argument picks a program, and a second one, "v2", mends it.
dispatch :: [(String, Bool -> IO ())] -> IO ()
dispatch programs = do
  name : rest <- getArgs
  maybe (fail "There is no such program.") ($ rest == ["v2"]) (lookup name programs)
  timings <- readIORef durations
  forM_ (M.toList timings) $ \(label, ds) -> do
    let at q = 1000 * sort ds !! floor (q * fromIntegral (length ds - 1) :: Double)
    printf "span %s n=%d p50=%.1f p90=%.1f p99=%.1f max=%.1f\n" label (length ds) (at 0.5) (at 0.9) (at 0.99) (at 1)

-- | This stands for real work. Each unit takes about a microsecond and allocates a little.
digest :: Int -> Int -> Int
digest units seed = go (units * 30) (toInteger seed)
  where
    go :: Int -> Integer -> Int
    go 0 !x = fromInteger x
    go n !x = go (n - 1) ((x * 48271 + 11) `mod` 2147483647)
{-# NOINLINE digest #-}

compute :: Int -> Int -> IO Int
compute units seed = evaluate (digest units seed)

sleepMs :: Int -> IO ()
sleepMs ms = threadDelay (ms * 1000)

named :: String -> IO a -> IO a
named label act = myThreadId >>= (`labelThread` label) >> act

-- | This forks each action and waits for all the results.
together :: [IO a] -> IO [a]
together acts = mapM start acts >>= mapM takeMVar
  where start act = do { box <- newEmptyMVar; _ <- forkIO (act >>= putMVar box); pure box }

-- | This starts a thread that prints a line now and then.
ticker :: String -> Int -> IO ()
ticker label ms = void . forkIO . named label . forever $ sleepMs ms >> putStrLn "# tick"

-- | This starts a logging thread and returns the way to send it a line.
newLogger :: IO (String -> IO ())
newLogger = do
  queue <- newChan
  _ <- forkIO . named "logger" . forever $ readChan queue >>= putStrLn . ("# " ++)
  pure (writeChan queue)

-- | This forks a thread for each request, with a gap in microseconds, and waits for them all.
arrivals :: (IO () -> IO ThreadId) -> Int -> Int -> (Int -> IO a) -> IO ()
arrivals fork count gap handler = do
  done <- newQSemN 0
  forM_ [1 .. count] $ \i -> fork (handler i >> signalQSemN done 1) >> threadDelay gap
  waitQSemN done count

durations :: IORef (M.Map String [Double])
durations = unsafePerformIO (newIORef M.empty)
{-# NOINLINE durations #-}

spanIds :: IORef Int
spanIds = unsafePerformIO (newIORef 0)
{-# NOINLINE spanIds #-}

-- | This marks a span in the eventlog, and also times it for the final report.
inSpan :: String -> IO a -> IO a
inSpan label act = do
  n <- atomicModifyIORef' spanIds (\i -> (i + 1, i + 1))
  t0 <- getMonotonicTime
  traceEventIO ("START " ++ show n ++ " " ++ label)
  result <- act
  traceEventIO ("STOP " ++ show n ++ " " ++ label)
  t1 <- getMonotonicTime
  let !d = t1 - t0
  atomicModifyIORef' durations (\m -> (M.insertWith (++) label [d] m, ()))
  pure result
