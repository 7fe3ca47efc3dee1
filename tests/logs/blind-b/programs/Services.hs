-- | These services answer a few requests slowly.
module Services where

import Control.Concurrent
import Control.Concurrent.STM
import Control.Exception
import Control.Monad
import Data.Array.IO
import Data.Array.Unboxed
import Heap (vocabulary)
import qualified Data.Set as S
import Kit

-- | Each of several connections sends its requests one after another.
clients :: Int -> Int -> Int -> (Int -> IO a) -> IO ()
clients n each think request = void $ concurrently
  [ named ("conn-" ++ show c) >> forM_ [1 .. each] (\i -> threadDelay (think + scatter (c * i) `mod` think) >> request (c * 1000 + i))
  | c <- [1 .. n] ]

-- | Rules are compiled while their lock is held. The mended run compiles first and then swaps them in.
gateway :: Mode -> IO ()
gateway mode = measuring $ \begin -> do
  rules <- newMVar 1
  _ <- forkOn 1 $ do
    named "rule-reloader"
    forM_ [1 ..] $ \v -> do
      threadDelay 130000
      if mode == Mended then compute 18000 v >>= void . swapMVar rules else modifyMVar_ rules (\_ -> compute 18000 v)
  done <- newEmptyMVar
  forM_ [1 .. 3] $ \c -> forkOn 0 $ do
    forM_ [1 .. 110] $ \i -> do
      threadDelay (5000 + 700 * c)
      within begin (c * 1000 + i) "authorize" (withMVar rules (compute 30) >>= compute 350)
    putMVar done ()
  replicateM_ 3 (takeMVar done)

-- | Previews queue behind bulk jobs at one renderer. The mended run gives bulk jobs their own.
previews :: Mode -> IO ()
previews mode = measuring $ \begin -> do
  let renderer cap name = do
        inbox <- newChan
        _ <- forkOn cap $ named name >> forever (readChan inbox >>= \(cost, reply) -> compute cost cost >>= putMVar reply)
        return (\cost -> newEmptyMVar >>= \reply -> writeChan inbox (cost, reply) >> takeMVar reply)
  render <- renderer (if mode == Mended then 0 else 1) "renderer"
  bulk <- if mode == Mended then renderer 1 "bulk-renderer" else return render
  _ <- forkOn 0 . forever $ threadDelay 110000 >> bulk 24000
  done <- newEmptyMVar
  forM_ [1, 2] $ \c -> forkOn 0 $ do
    forM_ [1 .. 130] $ \i -> threadDelay (4000 + 900 * c) >> within begin (c * 1000 + i) "preview" (render 500)
    putMVar done ()
  replicateM_ 2 (takeMVar done)

-- | An audit computes on the only capability. The mended audit yields often.
checkout :: Mode -> IO ()
checkout mode = measuring $ \begin -> do
  _ <- forkIO $ do
    named "audit"
    forever $ do
      threadDelay 240000
      forM_ [1 .. 700] $ \i -> compute 100 i >> when (mode == Mended) yield
  clients 3 65 6000 $ \n -> within begin n "POST /checkout" $ do
    basket <- compute 150 n
    threadDelay 2000
    compute 150 basket

-- | A filter keeps a large blocklist and a buffer for each recent upload. The mended list is a bit array.
uploads :: Mode -> IO ()
uploads mode = measuring $ \begin -> do
  blocked <- case mode of
    Original -> flip S.member <$> evaluate (vocabulary 700000)
    Mended -> (!) <$> evaluate (listArray (0, 2100000) (cycle [True, False, False]) :: UArray Int Bool)
  recent <- newArray (0, 29) Nothing :: IO (IOArray Int (Maybe (IOUArray Int Int)))
  next <- newTVarIO 0
  clients 4 90 6000 $ \n -> within begin n "upload" $ do
    r <- compute 400 n
    buffer <- newArray (0, 70000) (fromEnum (blocked (r `mod` 2100000)))
    slot <- atomically (stateTVar next (\s -> (s, (s + 1) `mod` 30)))
    writeArray recent slot (Just buffer)
